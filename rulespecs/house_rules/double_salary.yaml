gamekit: 1
extends: landlord
name: Double Salary
about: Landing exactly on Start pays the salary twice.

after:
  start: collect_salary()
display: {texts: {start: "Collect ${salary} to pass, or double to land."}}
