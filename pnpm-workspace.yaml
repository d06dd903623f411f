packages:
  - packages/*
  - apps/*
  - examples
engineStrict: true
ignoredBuiltDependencies:
  - esbuild
