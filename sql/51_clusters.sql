CREATE FUNCTION forensics.cluster_examinees(
    exam text, k integer DEFAULT 2, restarts integer DEFAULT 25, seed bigint DEFAULT 1,
    complete_cases boolean DEFAULT false, measure text DEFAULT 'zrt',
    method forensics.zrt_settings DEFAULT forensics.zrt_method())
RETURNS TABLE (examinee text, attempt text, cluster integer, n integer, mean float8, squared_distance float8,
    pc1 float8, pc2 float8)
    AS 'MODULE_PATHNAME', 'forensics_cluster_examinees' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.cluster_examinees IS 'k-means of the sittings; a cluster describes, and flags nobody';

CREATE FUNCTION forensics.cluster_items(
    exam text, k integer DEFAULT 2, restarts integer DEFAULT 25, seed bigint DEFAULT 1,
    complete_cases boolean DEFAULT false, measure text DEFAULT 'zrt',
    method forensics.zrt_settings DEFAULT forensics.zrt_method())
RETURNS TABLE (item text, cluster integer, n integer, mean float8, squared_distance float8,
    pc1 float8, pc2 float8)
    AS 'MODULE_PATHNAME', 'forensics_cluster_items' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.cluster_items IS 'k-means of the items; a cluster describes, and flags nothing';

CREATE FUNCTION forensics.latent_profiles(
    exam text, k integer DEFAULT 2, base_rate float8 DEFAULT NULL, seed bigint DEFAULT 1,
    complete_cases boolean DEFAULT false, factors integer DEFAULT NULL,
    method forensics.zrt_settings DEFAULT forensics.zrt_method())
RETURNS TABLE (examinee text, attempt text, taken_at timestamptz, profile integer, probability float8,
    probabilities float8[])
    AS 'MODULE_PATHNAME', 'forensics_latent_profiles' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.latent_profiles IS 'Each sitting''s likeliest profile of zRTs; a profile flags nobody';

CREATE FUNCTION forensics.profile_means(
    exam text, k integer DEFAULT 2, base_rate float8 DEFAULT NULL, seed bigint DEFAULT 1,
    complete_cases boolean DEFAULT false, factors integer DEFAULT NULL,
    method forensics.zrt_settings DEFAULT forensics.zrt_method())
RETURNS TABLE (profile integer, share float8, item text, mean float8, sd float8, log_likelihood float8, bic float8)
    AS 'MODULE_PATHNAME', 'forensics_profile_means' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.profile_means IS 'Each latent profile''s share, and its mean zRT on each item';

CREATE FUNCTION forensics.profile_shares(
    exam text, period text DEFAULT 'week',
    k integer DEFAULT 2, base_rate float8 DEFAULT NULL, seed bigint DEFAULT 1,
    complete_cases boolean DEFAULT false, factors integer DEFAULT NULL,
    method forensics.zrt_settings DEFAULT forensics.zrt_method())
RETURNS TABLE (period_start timestamptz, profile integer, sittings bigint, share float8)
LANGUAGE sql SET search_path = pg_catalog, pg_temp AS $$
    SELECT date_trunc(period, s.taken_at), p.profile::integer, count(*), avg(p.probability)
    FROM forensics.latent_profiles(exam, k, base_rate, seed, complete_cases, factors, method) s,
        unnest(s.probabilities) WITH ORDINALITY p (probability, profile)
    GROUP BY 1, 2 ORDER BY 1, 2
$$;
COMMENT ON FUNCTION forensics.profile_shares IS 'Each latent profile''s share of the sittings of each day, week or month';
