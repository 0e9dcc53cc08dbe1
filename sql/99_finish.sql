DROP PROCEDURE forensics.guard_exam_table;
