CREATE TABLE forensics.found_rings (
    exam_id integer NOT NULL,
    run_id bigint NOT NULL,
    ring integer NOT NULL,
    members integer NOT NULL,
    key_entries integer NOT NULL,
    wrong_entries integer NOT NULL,
    use_rate float8 NOT NULL,
    p_value float8 NOT NULL,
    evidence float8 NOT NULL,
    evidence_over_schooling float8 NOT NULL,
    PRIMARY KEY (exam_id, run_id, ring)
);
COMMENT ON TABLE forensics.found_rings IS 'Storage for the view rings, for every run';
CALL forensics.guard_exam_table('forensics.found_rings');

CREATE TABLE forensics.found_ring_sittings (
    exam_id integer NOT NULL,
    run_id bigint NOT NULL,
    ring integer NOT NULL,
    sitting_id bigint NOT NULL,
    is_member boolean NOT NULL,
    entries integer,
    matches integer,
    wrong_entries integer,
    wrong_matches integer,
    answer_z float8,
    time_z float8,
    p_value float8,
    PRIMARY KEY (exam_id, run_id, ring, sitting_id)
);
COMMENT ON TABLE forensics.found_ring_sittings IS 'Storage for the view ring_examinees, for every run';
CALL forensics.guard_exam_table('forensics.found_ring_sittings');

CREATE TABLE forensics.found_ring_keys (
    exam_id integer NOT NULL,
    run_id bigint NOT NULL,
    ring integer NOT NULL,
    item text NOT NULL,
    choice text,
    is_correct boolean NOT NULL,
    probability float8 NOT NULL,
    members_answering integer NOT NULL,
    members_choosing integer NOT NULL,
    popularity float8 NOT NULL,
    PRIMARY KEY (exam_id, run_id, ring, item)
);
COMMENT ON TABLE forensics.found_ring_keys IS 'Storage for the view ring_keys; it holds correct answers, so viewers cannot read it';
CALL forensics.guard_exam_table('forensics.found_ring_keys', readers => '{analyze}');

CREATE VIEW forensics.rings WITH (security_invoker) AS
SELECT e.exam, r.*
FROM forensics.exams e JOIN forensics.found_rings r ON r.exam_id = e.exam_id AND r.run_id = e.latest_base_run_id;
COMMENT ON VIEW forensics.rings IS 'The groups of each exam''s latest full analysis that answered from a shared key';

CREATE VIEW forensics.ring_examinees WITH (security_invoker) AS
SELECT e.exam, s.examinee, nullif(s.attempt, '') AS attempt, r.*
FROM forensics.exams e
JOIN forensics.found_ring_sittings r ON r.exam_id = e.exam_id AND r.run_id = e.latest_base_run_id
LEFT JOIN forensics.sittings s ON s.sitting_id = r.sitting_id AND s.exam_id = r.exam_id;
COMMENT ON VIEW forensics.ring_examinees IS 'Each ring''s members, and the other sittings that score high on its key';

CREATE VIEW forensics.ring_keys WITH (security_invoker) AS
SELECT e.exam, k.*
FROM forensics.exams e JOIN forensics.found_ring_keys k ON k.exam_id = e.exam_id AND k.run_id = e.latest_base_run_id;
COMMENT ON VIEW forensics.ring_keys IS 'The entries that each ring''s key probably has, wrong ones included';

GRANT SELECT ON forensics.rings, forensics.ring_examinees, forensics.ring_keys TO PUBLIC;
