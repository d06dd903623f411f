packages:
  - packages/*
  - apps/*
  - examples
  - installs
  - checks
engineStrict: true
# npm makes its own node_modules when it installs this repository from a git URL.
confirmModulesPurge: false
ignoredBuiltDependencies:
  - "@swc/core"
  - esbuild
  - koffi
  - webgpu
overrides:
  # Later versions need Node 22.
  knip>strip-json-comments: 5.0.3
