CREATE TABLE forensics.calibrations (
    exam_id integer NOT NULL,
    calibration_id bigint NOT NULL,
    created_at timestamptz NOT NULL DEFAULT pg_catalog.clock_timestamp(),
    created_by text NOT NULL DEFAULT CURRENT_USER,
    model text NOT NULL,
    priors boolean NOT NULL,
    use_reference boolean NOT NULL,
    bank_convention text,
    bank_scaling float8,
    sittings bigint NOT NULL,
    ability_mean float8 NOT NULL,
    ability_sd float8 NOT NULL,
    speed_mean float8 NOT NULL,
    speed_sd float8,
    log_likelihood float8,
    iterations integer NOT NULL,
    converged boolean NOT NULL,
    PRIMARY KEY (exam_id, calibration_id)
);
COMMENT ON TABLE forensics.calibrations IS 'Every calibration of an exam, numbered from 1: its settings, population and fit';
CALL forensics.guard_exam_table('forensics.calibrations');

CREATE TABLE forensics.calibrated_items (
    exam_id integer NOT NULL,
    calibration_id bigint NOT NULL,
    item text NOT NULL,
    a float8,
    b float8,
    c float8 NOT NULL,
    alpha float8,
    beta float8,
    score_fixed boolean NOT NULL,
    time_fixed boolean NOT NULL,
    PRIMARY KEY (exam_id, calibration_id, item)
);
COMMENT ON TABLE forensics.calibrated_items IS 'Each calibration''s item parameters, as difficulties with D = 1';
CALL forensics.guard_exam_table('forensics.calibrated_items');

CREATE VIEW forensics.item_parameters WITH (security_invoker) AS
SELECT e.exam, i.item, i.a, i.b, CASE WHEN i.a IS NOT NULL THEN i.c END AS c, i.alpha, i.beta,
    -- PostgreSQL raises an error where a product underflows or overflows.
    CASE WHEN least(abs(i.a), abs(i.b)) < 1e-150 THEN 0 WHEN greatest(abs(i.a), abs(i.b)) < 1e150 THEN -i.a * i.b END AS intercept,
    i.score_fixed, i.time_fixed, i.calibration_id
FROM forensics.exams e
JOIN forensics.calibrated_items i ON i.exam_id = e.exam_id
    AND i.calibration_id = (SELECT max(k.calibration_id) FROM forensics.calibrations k WHERE k.exam_id = e.exam_id);
COMMENT ON VIEW forensics.item_parameters IS 'The item parameters of each exam''s latest calibration';
GRANT SELECT ON forensics.item_parameters TO PUBLIC;

CREATE FUNCTION forensics.calibrate_exam(
    exam text, model text DEFAULT '2pl', priors boolean DEFAULT true, use_reference boolean DEFAULT true,
    fixed boolean DEFAULT false) RETURNS bigint
    AS 'MODULE_PATHNAME', 'forensics_calibrate_exam' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.calibrate_exam IS
    'Estimates an exam''s item parameters, sets how later analyses do so, and returns the calibration''s id';

CREATE FUNCTION forensics.load_item_parameters(
    exam text, source regclass, convention text, scaling float8,
    item text DEFAULT 'item', a text DEFAULT 'a', b text DEFAULT 'b', c text DEFAULT 'c',
    alpha text DEFAULT 'alpha', beta text DEFAULT 'beta') RETURNS bigint
    AS 'MODULE_PATHNAME', 'forensics_load_item_parameters' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.load_item_parameters IS
    'Fixes an exam''s item parameters at a bank''s, and returns the calibration''s id';
