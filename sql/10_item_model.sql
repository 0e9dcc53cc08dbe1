CREATE FUNCTION forensics.p_correct(theta float8, a float8, b float8, c float8 DEFAULT 0) RETURNS float8
    AS 'MODULE_PATHNAME', 'forensics_p_correct' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.p_correct IS 'Probability of a correct answer under the 3PL model, with D = 1';

