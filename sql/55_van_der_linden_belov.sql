CREATE FUNCTION forensics.item_compromise_plan(
    exam text, power float8 DEFAULT 0.8, delta float8 DEFAULT 1.65, p_known float8 DEFAULT 1,
    rt_level float8 DEFAULT 0.05, level float8 DEFAULT 0.05, window_size integer DEFAULT 50)
    RETURNS TABLE (item text, users_needed integer, response_users_needed integer, time_users_needed integer)
    AS 'MODULE_PATHNAME', 'forensics_item_compromise_plan' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.item_compromise_plan IS
    'For each item, how many test takers in a window must have pre-knowledge for each test to reach a power';

CREATE FUNCTION forensics.preknowledge_likelihood_ratio(
    exam text, items text[] DEFAULT NULL, p_known float8 DEFAULT 0.9)
    RETURNS TABLE (examinee text, attempt text, answered integer, correct integer, log_ratio float8)
    AS 'MODULE_PATHNAME', 'forensics_preknowledge_likelihood_ratio' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.preknowledge_likelihood_ratio IS
    'Drasgow, Levine & Zickar''s log likelihood ratio for each sitting, given the flagged or named items';

