CREATE FUNCTION forensics.item_correlations(
    exam text, measure text DEFAULT 'zrt', complete_cases boolean DEFAULT false, min_pairs integer DEFAULT 10,
    method forensics.zrt_settings DEFAULT forensics.zrt_method())
RETURNS TABLE (item text, other_item text, n integer, correlation float8)
    AS 'MODULE_PATHNAME', 'forensics_item_correlations' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.item_correlations IS 'The correlation of each pair of items, over their common sittings';

CREATE FUNCTION forensics.examinee_correlations(
    exam text, measure text DEFAULT 'zrt', complete_cases boolean DEFAULT false, min_pairs integer DEFAULT 10,
    method forensics.zrt_settings DEFAULT forensics.zrt_method())
RETURNS TABLE (examinee text, attempt text, other_examinee text, other_attempt text, n integer, correlation float8)
    AS 'MODULE_PATHNAME', 'forensics_examinee_correlations' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.examinee_correlations IS 'The correlation of each pair of sittings, over their common items';

CREATE FUNCTION forensics.item_factors(
    exam text, factors integer DEFAULT 2,
    measure text DEFAULT 'zrt', complete_cases boolean DEFAULT false, min_pairs integer DEFAULT 10,
    cutoff float8 DEFAULT 0.3,
    method forensics.zrt_settings DEFAULT forensics.zrt_method())
RETURNS TABLE (item text, factor integer, loading float8, item_group integer, communality float8,
    variance_explained float8, factor_correlations float8[])
    AS 'MODULE_PATHNAME', 'forensics_item_factors' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.item_factors IS 'Principal-axis factors of the items, with promax rotation';
