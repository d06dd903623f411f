packages:
  - packages/*
  - apps/*
  - examples
engineStrict: true
