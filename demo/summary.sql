SELECT to_char(row_count, 'FM9,999,999,999') AS row_count, input_digest FROM forensics.runs \gset
\echo Read :row_count rows, with the digest :input_digest.
\echo

\pset title 'Results'
SELECT kind AS " ", count(*) AS "all",
    count(*) FILTER (WHERE status = 'flagged') AS flagged,
    count(*) FILTER (WHERE status = 'watch') AS watch,
    count(*) FILTER (WHERE status = 'clear') AS clear,
    count(*) FILTER (WHERE status = 'not_assessable') AS not_assessable
FROM (
    SELECT 'items' AS kind, status FROM forensics.item_results
    UNION ALL
    SELECT 'sittings', status FROM forensics.examinee_results) results
GROUP BY kind ORDER BY kind;

SELECT EXISTS (SELECT FROM forensics.data_quality) AS flawed \gset
\if :flawed
    \pset title 'Data quality'
    SELECT problem, count, example, action FROM forensics.data_quality ORDER BY problem;
\endif
