\pset title 'Items flagged or to watch, the 20 strongest'
SELECT item, status, round(evidence::numeric, 1) AS evidence, reason
FROM forensics.item_results r
WHERE status IN ('flagged', 'watch') ORDER BY status, r.evidence DESC, item LIMIT 20;

\pset title 'Sittings flagged or to watch, the 20 strongest'
SELECT concat_ws(', attempt ', examinee, attempt) AS examinee, status, round(evidence::numeric, 1) AS evidence, reason
FROM forensics.examinee_results r
WHERE status IN ('flagged', 'watch') ORDER BY status, r.evidence DESC, 1 LIMIT 20;
