CREATE FUNCTION forensics.p_correct(theta float8, a float8, b float8, c float8 DEFAULT 0) RETURNS float8
    AS 'MODULE_PATHNAME', 'forensics_p_correct' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.p_correct IS 'Probability of a correct answer under the 3PL model, with D = 1';

CREATE FUNCTION forensics.rt_residual(rt float8, tau float8, alpha float8, beta float8) RETURNS float8
    AS 'MODULE_PATHNAME', 'forensics_rt_residual' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.rt_residual IS
    'Standardised log time, alpha * (ln rt - (beta - tau)); negative is fast, NULL for an unusable time';

