#!/bin/sh
# A testlib checker for HDU 3338. Usage: testlib-checker.sh INPUT OUTPUT ANSWER
crossrun kakuro judge "$1" "$2" >&2
case $? in
    0) exit 0 ;; # accepted
    1) exit 1 ;; # wrong answer
    *) exit 3 ;; # the jury's fault
esac
