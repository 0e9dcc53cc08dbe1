CREATE TYPE forensics.leak_design AS (
    items integer, share float8, speed_gain float8, recall float8, key_errors float8, start_day float8,
    centre integer);
COMMENT ON TYPE forensics.leak_design IS 'A leak for simulate_exam to plant; simulated_leak makes one';

CREATE FUNCTION forensics.simulated_leak(
    items integer DEFAULT 20, share float8 DEFAULT 0.05, speed_gain float8 DEFAULT 1, recall float8 DEFAULT 0.9,
    key_errors float8 DEFAULT 0, start_day float8 DEFAULT 0, centre integer DEFAULT NULL)
    RETURNS forensics.leak_design LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ROW(items, share, speed_gain, recall, key_errors, start_day, centre)::forensics.leak_design;
COMMENT ON FUNCTION forensics.simulated_leak IS 'Describes a leak for simulate_exam';

CREATE FUNCTION forensics.simulate_exam(
    examinees integer DEFAULT 1000, items integer DEFAULT 100, seed bigint DEFAULT 1,
    leaks forensics.leak_design[] DEFAULT '{}', reference_share float8 DEFAULT 0,
    form text DEFAULT 'fixed', test_length integer DEFAULT NULL, shuffled boolean DEFAULT false,
    timed boolean DEFAULT true, options integer DEFAULT 4, guessing float8 DEFAULT 0,
    first_day timestamptz DEFAULT '2026-01-01 00:00+00', days float8 DEFAULT 180,
    centres integer DEFAULT 10, schools integer DEFAULT 20,
    rapid_guessers float8 DEFAULT 0, end_guessers float8 DEFAULT 0, end_hurriers float8 DEFAULT 0,
    extra_time float8 DEFAULT 0, retakers float8 DEFAULT 0,
    later_ability float8 DEFAULT 0, later_speed float8 DEFAULT 0,
    misconceptions float8 DEFAULT 0, omit_rate float8 DEFAULT 0,
    textbook boolean DEFAULT false, ability_speed_correlation float8 DEFAULT NULL,
    time_factors integer DEFAULT NULL, time_factor_share float8 DEFAULT NULL,
    wrong_answer_delay float8 DEFAULT NULL, time_spread_sd float8 DEFAULT NULL, pause_rate float8 DEFAULT NULL)
    RETURNS TABLE (
        examinee integer, attempt integer, item integer, item_position integer, score integer, choice integer,
        rt float8, taken_at timestamptz, centre integer, school integer, is_reference boolean,
        behaviour text, examinee_leak integer, item_leak integer, key integer,
        ability real, speed real, a real, b real, c real, alpha real, beta real)
    AS 'MODULE_PATHNAME', 'forensics_simulate_exam' LANGUAGE c IMMUTABLE PARALLEL SAFE ROWS 100000;
COMMENT ON FUNCTION forensics.simulate_exam IS 'A seeded, simulated exam: one row a response, with the truth behind it';

CREATE FUNCTION forensics.simulate_experiment(seed bigint DEFAULT 1)
RETURNS TABLE (examinee integer, condition text, is_reference boolean, item integer, disclosed boolean,
    score integer, rt float8)
    AS 'MODULE_PATHNAME', 'forensics_simulate_experiment' LANGUAGE c IMMUTABLE PARALLEL SAFE ROWS 2300;
COMMENT ON FUNCTION forensics.simulate_experiment IS
    'An experiment like Toton & Maynes''s, simulated from their Tables 1 and 2';
