CREATE TABLE forensics.found_pairs (
    exam_id integer NOT NULL,
    run_id bigint NOT NULL,
    first_sitting_id bigint NOT NULL,
    second_sitting_id bigint NOT NULL,
    common_items integer NOT NULL,
    same_correct integer NOT NULL,
    same_incorrect integer NOT NULL,
    expected_matches float8 NOT NULL,
    omega float8,
    gbt_p_value float8 NOT NULL,
    m4_p_value float8,
    time_p_value float8,
    pairs_compared bigint NOT NULL,
    p_value float8 NOT NULL,
    schooled_p_value float8 NOT NULL,
    evidence float8 NOT NULL,
    PRIMARY KEY (exam_id, run_id, first_sitting_id, second_sitting_id)
);
COMMENT ON TABLE forensics.found_pairs IS 'Storage for the view similar_pairs, for every run';
CALL forensics.guard_exam_table('forensics.found_pairs');

CREATE VIEW forensics.similar_pairs WITH (security_invoker) AS
SELECT e.exam, a.examinee AS first_examinee, nullif(a.attempt, '') AS first_attempt,
    b.examinee AS second_examinee, nullif(b.attempt, '') AS second_attempt, p.*
FROM forensics.exams e
JOIN forensics.run_log r ON r.exam_id = e.exam_id AND r.base_run_id = e.latest_base_run_id
JOIN forensics.found_pairs p ON p.exam_id = e.exam_id AND p.run_id = r.run_id
LEFT JOIN forensics.sittings a ON a.sitting_id = p.first_sitting_id AND a.exam_id = p.exam_id
LEFT JOIN forensics.sittings b ON b.sitting_id = p.second_sitting_id AND b.exam_id = p.exam_id;
COMMENT ON VIEW forensics.similar_pairs IS
    'The pairs whose answers are closer than is expected of any pair compared, from the latest full analysis on';

GRANT SELECT ON forensics.similar_pairs TO PUBLIC;
