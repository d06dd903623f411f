packages:
  - packages/*
  - apps/*
  - examples
  - installs
engineStrict: true
# npm makes its own node_modules when it installs this repository from a git URL.
confirmModulesPurge: false
ignoredBuiltDependencies:
  - esbuild
  - koffi
  - webgpu
