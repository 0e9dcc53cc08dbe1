\pset title 'The items with the most evidence'
SELECT item, status, round(evidence::numeric, 1) AS evidence, reason
FROM forensics.item_results r
WHERE evidence IS NOT NULL ORDER BY status = 'flagged' DESC, r.evidence DESC, item LIMIT 15;

\pset title 'The sittings with the most evidence'
SELECT concat_ws(', attempt ', examinee, attempt) AS examinee, status, round(evidence::numeric, 1) AS evidence, reason
FROM forensics.examinee_results r
WHERE evidence IS NOT NULL ORDER BY status = 'flagged' DESC, r.evidence DESC, 1 LIMIT 15;
