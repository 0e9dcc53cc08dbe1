SET search_path = forensics;
SELECT p_correct('NaN', 1, 0);
SELECT compound_binom_pvalue(1, ARRAY[0.5, 50]);
SELECT compound_binom_pvalue(1, ARRAY[0.5, NULL]);
SELECT item_compromise_test(true, 0.5, 0, i / 10.0) FROM generate_series(1, 2) i;
SELECT left(compound_binom_summary(true, 0.25)::text, -1)::trial_summary;
SELECT replace(rt_reference(30, 1)::text, 'v1', 'v2')::rt_summary;
