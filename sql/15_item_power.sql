CREATE FUNCTION forensics.item_compromise_power(
    p_correct float8[], alpha float8, delta float8, p_known float8 DEFAULT 1,
    rt_level float8 DEFAULT 0.05, level float8 DEFAULT 0.05)
    RETURNS TABLE (gamma integer, power float8, response_power float8, time_power float8)
    AS 'MODULE_PATHNAME', 'forensics_item_compromise_power' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 50;
COMMENT ON FUNCTION forensics.item_compromise_power IS
    'The exact power of the three item tests when the first gamma test takers have pre-knowledge';

CREATE FUNCTION forensics.item_compromise_power_quantiles(
    p_correct float8[], alpha float8, delta float8, p_known float8 DEFAULT 1,
    rt_level float8 DEFAULT 0.05, level float8 DEFAULT 0.05,
    quantiles float8[] DEFAULT '{0.05, 0.25, 0.5, 0.75, 0.95}', draws integer DEFAULT 1000, seed bigint DEFAULT 1)
    RETURNS TABLE (quantile float8, gamma integer, power float8, response_power float8, time_power float8)
    AS 'MODULE_PATHNAME', 'forensics_item_compromise_power_quantiles'
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 250;
COMMENT ON FUNCTION forensics.item_compromise_power_quantiles IS
    'Quantiles of that power over random choices of the test takers with pre-knowledge';

