-- One person's statistics, from parallel arrays with an element for each item.

CREATE FUNCTION forensics.estimate_ability(
    correct boolean[], a float8[], b float8[], c float8[] DEFAULT NULL, method text DEFAULT 'eap',
    ability_mean float8 DEFAULT 0, ability_sd float8 DEFAULT 1, OUT ability float8, OUT ability_se float8)
    AS 'MODULE_PATHNAME', 'forensics_estimate_ability' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION forensics.estimate_ability IS 'One person''s ability by EAP, MAP, ML or WLE, with its standard error';

CREATE FUNCTION forensics.estimate_speed(
    rt float8[], alpha float8[], beta float8[], OUT speed float8, OUT speed_se float8)
    AS 'MODULE_PATHNAME', 'forensics_estimate_speed' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION forensics.estimate_speed IS 'One person''s speed under the lognormal model, with its standard error';

CREATE FUNCTION forensics.score_fit(
    correct boolean[], a float8[], b float8[], c float8[] DEFAULT NULL, OUT lz float8, OUT lz_star float8)
    AS 'MODULE_PATHNAME', 'forensics_score_fit' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION forensics.score_fit IS 'One person''s lz and lz*, at the maximum likelihood ability';

CREATE FUNCTION forensics.time_fit(
    rt float8[], alpha float8[], beta float8[], OUT time_chi2 float8, OUT time_chi2_p_value float8)
    AS 'MODULE_PATHNAME', 'forensics_time_fit' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION forensics.time_fit IS 'The chi-square fit of one person''s times to the lognormal model';

CREATE TYPE forensics.group_fit_result AS (guttman float8, normed_guttman float8, u3 float8, ht float8);
COMMENT ON TYPE forensics.group_fit_result IS 'What group_fit returns';

CREATE FUNCTION forensics.group_fit(correct boolean[]) RETURNS forensics.group_fit_result
    AS 'MODULE_PATHNAME', 'forensics_group_fit' LANGUAGE c WINDOW IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION forensics.group_fit IS 'Each person''s Guttman errors, U3 and Ht against the rest of the partition';

CREATE FUNCTION forensics.known_item_test(
    known boolean[], correct boolean[], a float8[], b float8[], c float8[] DEFAULT NULL,
    rt float8[] DEFAULT NULL, alpha float8[] DEFAULT NULL, beta float8[] DEFAULT NULL, cut_score float8 DEFAULT NULL,
    OUT known_answers integer, OUT secure_answers integer,
    OUT score_lr float8, OUT score_score float8, OUT score_wald float8, OUT time_lr float8,
    OUT joint_lr float8, OUT joint_p_value float8, OUT secure_ability float8, OUT secure_ability_se float8,
    OUT share_correct float8, OUT secure_share float8, OUT passed boolean, OUT would_pass boolean,
    OUT pass_probability float8)
    AS 'MODULE_PATHNAME', 'forensics_known_item_test' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION forensics.known_item_test IS 'Tests one person''s scores and times on leaked items against the rest';
