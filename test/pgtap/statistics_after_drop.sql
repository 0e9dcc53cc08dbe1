SELECT no_plan();

CREATE TABLE responses AS SELECT * FROM forensics.simulate_exam(examinees => 300, items => 10);
SELECT forensics.register_exam('exam', 'responses');
SELECT forensics.analyze_exam('exam') AS ignored \gset
SELECT forensics.drop_exam('exam');
VACUUM (TRUNCATE false) forensics.sittings;
CREATE VIEW estimate AS SELECT reltuples FROM pg_class WHERE oid = 'forensics.sittings'::regclass;
ANALYZE forensics.sittings;
SELECT is(reltuples, 0::real, 'a dropped exam leaves the planner expecting no sittings') FROM estimate;

SELECT forensics.register_exam('exam', 'responses');
SELECT forensics.analyze_exam('exam') AS ignored \gset
SELECT is(reltuples, 300::real, 'and the next run corrects that') FROM estimate;

SELECT * FROM finish();
