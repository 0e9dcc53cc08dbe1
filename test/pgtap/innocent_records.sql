SELECT no_plan();

CREATE TABLE sat AS SELECT examinee, item, score, choice, rt, b FROM forensics.simulate_exam(examinees => 1000, items => 120);

-- Who is flagged once a change is made to one examinee in forty.
CREATE FUNCTION flagged_after(change text, items text, choice text DEFAULT NULL) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
    CREATE TABLE changed AS TABLE sat;
    EXECUTE format('UPDATE changed SET %s WHERE examinee %% 40 = 0 AND %s', change, items);
    PERFORM forensics.register_exam('changed', 'changed', choice => choice, replace => true);
    PERFORM forensics.analyze_exam('changed');
    DROP TABLE changed;
    RETURN QUERY SELECT examinee FROM forensics.flagged_examinees;
END
$$;

SELECT is_empty(format('SELECT flagged_after(%L, %L, %L)', change, items, choice), 'nobody is flagged for ' || what)
FROM (VALUES
    ('score = 0, rt = NULL', 'item > 60', NULL, 'items never reached that were scored 0'),
    ('score = 0', 'item BETWEEN 20 AND 70', NULL, 'a section that was lost'),
    ('score = 0, rt = 0', 'b > -0.7', NULL, 'leaving out the hard items'),
    ('score = 0', 'b > -0.7', NULL, 'missing all the hard items'),
    ('score = 0', 'item % 3 = 0', NULL, 'missing one topic'),
    ('score = 0', 'item % 2 = 0', 'choice', 'right options that were scored wrong'),
    ('score = 1, rt = NULL', 'item <= 40', NULL, 'items that were credited')) cases (change, items, choice, what);

CREATE TABLE source AS
SELECT * FROM sat WHERE examinee = (SELECT examinee FROM sat GROUP BY 1 ORDER BY sum(score), 1 OFFSET 500 LIMIT 1);
SELECT set_eq($$SELECT flagged_after('score = (SELECT score FROM source WHERE item = changed.item)', 'examinee = 40')$$,
    $$SELECT examinee::text FROM source UNION SELECT '40'$$, 'a copy of the median examinee still shows in the scores');

SELECT is_empty($$SELECT flagged_after('(score, choice, rt) = (SELECT score, choice, rt FROM source WHERE item = changed.item)',
    'examinee <= 200', 'choice')$$, 'one record under several ids is no ring');
SELECT is(count, 5::bigint, 'and is reported') FROM forensics.data_quality WHERE problem LIKE 'sitting with all of another%';

SELECT finish();
