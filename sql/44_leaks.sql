CREATE TABLE forensics.found_leaks (
    exam_id integer NOT NULL,
    run_id bigint NOT NULL,
    leak integer NOT NULL,
    estimated_users float8 NOT NULL,
    speed_gain float8,
    recall float8 NOT NULL,
    evidence float8 NOT NULL,
    PRIMARY KEY (exam_id, run_id, leak)
);
COMMENT ON TABLE forensics.found_leaks IS 'Storage for the view leaks, for every run';
CALL forensics.guard_exam_table('forensics.found_leaks');

CREATE VIEW forensics.leaks WITH (security_invoker) AS
SELECT e.exam, l.run_id, l.leak, i.items, s.users, l.estimated_users, l.speed_gain, l.recall, l.evidence, i.item_list
FROM forensics.exams e
JOIN forensics.found_leaks l ON l.exam_id = e.exam_id AND l.run_id = e.latest_run_id
CROSS JOIN LATERAL (
    SELECT count(*) AS items, string_agg(f.item, ', ' ORDER BY length(f.item), f.item) AS item_list
    FROM forensics.flagged_items f WHERE f.exam_id = l.exam_id AND f.leak = l.leak) i
CROSS JOIN LATERAL (
    SELECT count(*) AS users FROM forensics.flagged_examinees f WHERE f.exam_id = l.exam_id AND f.leak = l.leak) s;
COMMENT ON VIEW forensics.leaks IS
    'Each leak of each exam''s latest run: its flagged items and users, what it gains them, and its evidence';

GRANT SELECT ON forensics.leaks TO PUBLIC;

