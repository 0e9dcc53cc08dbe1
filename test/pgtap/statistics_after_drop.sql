SELECT no_plan();

-- Long ids make the index on them the taller one, and so the dearer to a planner that expects no rows.
CREATE TABLE responses AS
SELECT lpad(examinee::text, 300, 'x') AS examinee, item, score, rt FROM forensics.simulate_exam(examinees => 4000, items => 5);
SELECT forensics.register_exam('exam', 'responses');
SELECT forensics.analyze_exam('exam') AS ignored \gset
SELECT forensics.drop_exam('exam');
VACUUM (TRUNCATE false) forensics.sittings;
CREATE VIEW estimate AS SELECT reltuples FROM pg_class WHERE oid = 'forensics.sittings'::regclass;
ANALYZE forensics.sittings;
SELECT is(reltuples, 0::real, 'a dropped exam leaves the planner expecting no sittings') FROM estimate;

-- An analyst cannot correct the statistics. The owner may not either, while a vacuum holds the table.
CREATE ROLE analyst_after_drop;
GRANT SELECT ON responses TO analyst_after_drop;
SELECT forensics.register_exam('exam', 'responses'), forensics.grant_exam('exam', 'analyst_after_drop', 'analyze');
BEGIN;
SET LOCAL ROLE analyst_after_drop;
SELECT forensics.analyze_exam('exam') AS ignored \gset
RESET ROLE;
SELECT cmp_ok(seq_tup_read + idx_tup_fetch, '<', 40000::bigint, 'a run still reads each sitting only a few times')
FROM pg_stat_xact_user_tables WHERE relid = 'forensics.sittings'::regclass;
COMMIT;

SELECT forensics.analyze_exam('exam') AS ignored \gset
SELECT is(reltuples, 4000::real, 'and the owner''s next run corrects them') FROM estimate;

SELECT * FROM finish();
