packages:
  - packages/*
  - test

onlyBuiltDependencies:
  - "@photostructure/sqlite"
  - esbuild

# Its script only checks for the prebuilt binary.
ignoredBuiltDependencies:
  - sharp
