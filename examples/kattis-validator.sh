#!/bin/sh
# A Kattis or DOMjudge output validator for HDU 3338.
# Usage: kattis-validator.sh INPUT ANSWER FEEDBACK_DIR < OUTPUT
crossrun kakuro judge "$1" >"$3/judgemessage.txt" 2>&1
case $? in
    0) exit 42 ;; # accepted
    1) exit 43 ;; # wrong answer
    *) exit 1 ;;  # the jury's fault
esac
