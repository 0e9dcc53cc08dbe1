CREATE TYPE forensics.zrt_settings AS (
    conditioned boolean, comparison text, transform text, robust boolean, trimmed boolean, rapid_below float8,
    outlier_beyond float8, ability_bands integer, shrunken boolean);
COMMENT ON TYPE forensics.zrt_settings IS 'How an exam''s zRTs are computed; zrt_method makes one';

CREATE FUNCTION forensics.zrt_method(
    conditioned boolean DEFAULT true, comparison text DEFAULT 'auto', transform text DEFAULT 'log',
    robust boolean DEFAULT false, trimmed boolean DEFAULT false, rapid_below float8 DEFAULT 0.1,
    outlier_beyond float8 DEFAULT 3.5, ability_bands integer DEFAULT 1, shrunken boolean DEFAULT false)
RETURNS forensics.zrt_settings LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ROW(conditioned, comparison, transform, robust, trimmed, rapid_below, outlier_beyond, ability_bands,
    shrunken)::forensics.zrt_settings;
COMMENT ON FUNCTION forensics.zrt_method IS 'Chooses how zRTs are computed; the default is Toton & Maynes''s equation 1';

CREATE FUNCTION forensics.exam_zrts(exam text, method forensics.zrt_settings DEFAULT forensics.zrt_method())
RETURNS TABLE (examinee text, attempt text, item text, is_reference boolean, score float8, rt float8, zrt float8,
    cell_n integer, cell_centre float8, cell_spread float8)
    AS 'MODULE_PATHNAME', 'forensics_exam_zrts' LANGUAGE c ROWS 100000 SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.exam_zrts IS 'Each response''s zRT, and the cell that it was compared with';

CREATE FUNCTION forensics.zrt_counts(
    exam text, threshold float8 DEFAULT 1.96, method forensics.zrt_settings DEFAULT forensics.zrt_method())
RETURNS TABLE (conditioned boolean, comparison text, n bigint, extreme bigint, fast_extreme bigint)
    AS 'MODULE_PATHNAME', 'forensics_zrt_counts' LANGUAGE c ROWS 4 SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.zrt_counts IS 'Toton & Maynes''s Table 3: the extreme values of four kinds of zRT';

CREATE FUNCTION forensics.rt_normality(exam text, comparison text DEFAULT 'auto')
RETURNS TABLE (item text, transform text, n integer, w float8, p_value float8, best boolean)
    AS 'MODULE_PATHNAME', 'forensics_rt_normality' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.rt_normality IS 'The Shapiro-Wilk test of each item''s times under each transform';

CREATE FUNCTION forensics.item_ks_tests(
    exam text, measure text DEFAULT 'zrt', method forensics.zrt_settings DEFAULT forensics.zrt_method())
RETURNS TABLE (item text, n integer, reference_n integer, statistic float8, p_value float8,
    lower_statistic float8, lower_p_value float8)
    AS 'MODULE_PATHNAME', 'forensics_item_ks_tests' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.item_ks_tests IS 'The Kolmogorov-Smirnov test of each item against the reference group';
