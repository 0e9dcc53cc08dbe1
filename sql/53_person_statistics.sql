CREATE FUNCTION forensics.person_estimates(exam text, method text DEFAULT 'eap')
RETURNS TABLE (examinee text, attempt text, answers integer, ability float8, ability_se float8,
    times integer, speed float8, speed_se float8)
    AS 'MODULE_PATHNAME', 'forensics_person_estimates' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.person_estimates IS 'Each sitting''s ability and speed, with standard errors';

CREATE FUNCTION forensics.person_fit(exam text)
RETURNS TABLE (examinee text, attempt text, answers integer, lz float8, lz_star float8,
    guttman float8, normed_guttman float8, u3 float8, ht float8,
    times integer, time_chi2 float8, time_chi2_p_value float8)
    AS 'MODULE_PATHNAME', 'forensics_person_fit' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.person_fit IS 'Each sitting''s person-fit statistics; they describe, and flag nobody';

CREATE FUNCTION forensics.known_item_tests(exam text, items text[] DEFAULT NULL, cut_score float8 DEFAULT NULL)
RETURNS TABLE (examinee text, attempt text, known_answers integer, secure_answers integer,
    score_lr float8, score_score float8, score_wald float8, time_lr float8, joint_lr float8, joint_p_value float8,
    secure_ability float8, secure_ability_se float8, share_correct float8, secure_share float8,
    passed boolean, would_pass boolean, pass_probability float8)
    AS 'MODULE_PATHNAME', 'forensics_known_item_tests' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.known_item_tests IS
    'Tests every sitting on a list of leaked items, and says how it would have gone without them';
