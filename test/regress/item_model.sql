SELECT forensics.p_correct('NaN', 1, 0);
