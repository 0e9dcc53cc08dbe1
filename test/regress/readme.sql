-- The README's SQL runs as written, and flags the leak that it plants.
\set ECHO none
\set readme `scripts/manual-sql README.md`
SET client_min_messages = warning;
\o /dev/null
:readme
\o
\set ECHO all
SELECT count(*) >= 18 AND bool_and(exam = 'finals') AS found_the_items
FROM forensics.flagged_items WHERE item IN (SELECT item::text FROM responses WHERE item_leak IS NOT NULL);
SELECT avg((status = 'flagged')::integer) >= 0.9 AS found_their_users
FROM forensics.examinee_results WHERE examinee IN (SELECT examinee::text FROM responses WHERE examinee_leak IS NOT NULL);
SELECT forensics.drop_exam('finals');
DROP TABLE responses;
