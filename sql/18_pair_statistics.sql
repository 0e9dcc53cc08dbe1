CREATE TYPE forensics.similarity_result AS (
    common_items integer, matches integer, expected_matches float8, omega float8, gbt_p_value float8,
    gbt_log_p_value float8, m4_p_value float8);
COMMENT ON TYPE forensics.similarity_result IS 'What answer_similarity and score_similarity return';

CREATE FUNCTION forensics.answer_similarity(
    same_correct bigint, same_incorrect bigint, p_same_correct float8[], p_same_incorrect float8[])
RETURNS forensics.similarity_result
    AS 'MODULE_PATHNAME', 'forensics_answer_similarity' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION forensics.answer_similarity IS
    'Omega, the generalized binomial test and M4 for one pair, from its matches and their chances on each common item';

CREATE FUNCTION forensics.score_similarity(
    first_correct boolean[], second_correct boolean[], first_p float8[], second_p float8[])
RETURNS forensics.similarity_result
    AS 'MODULE_PATHNAME', 'forensics_score_similarity' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION forensics.score_similarity IS
    'Omega, the generalized binomial test and M4 for one pair, from their scores and chances of a correct answer';
