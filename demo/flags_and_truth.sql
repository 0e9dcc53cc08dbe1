CREATE TEMP TABLE judged AS
SELECT 'item' AS kind, item AS id, status, evidence, reason,
    item IN (SELECT item::text FROM responses WHERE item_leak IS NOT NULL) AS in_leak
FROM forensics.item_results
UNION ALL
SELECT 'examinee', examinee, status, evidence, reason,
    examinee IN (SELECT examinee::text FROM responses WHERE examinee_leak IS NOT NULL)
FROM forensics.examinee_results;

\pset title 'The strongest flags, beside the truth'
SELECT kind, id, CASE WHEN in_leak THEN 'in the leak' ELSE 'innocent' END AS truth,
    round(evidence::numeric, 1) AS evidence, reason
FROM (
    SELECT *, row_number() OVER (PARTITION BY kind ORDER BY evidence DESC, id) AS place
    FROM judged WHERE status = 'flagged') flags
WHERE place <= 8 ORDER BY kind DESC, place;

\pset title 'All flags against the truth'
SELECT kind, count(*) FILTER (WHERE in_leak) AS in_leak,
    count(*) FILTER (WHERE in_leak AND status = 'flagged') AS found,
    count(*) FILTER (WHERE NOT in_leak) AS innocent,
    count(*) FILTER (WHERE NOT in_leak AND status = 'flagged') AS falsely_flagged
FROM judged GROUP BY kind ORDER BY kind DESC;
