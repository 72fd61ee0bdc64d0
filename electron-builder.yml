appId: app.formwork.desktop
productName: Formwork
directories:
  buildResources: resources
files:
  - out/**
  - package.json
  # The app runs on Electron's own Node.
  - '!node_modules/node{,-*}/**'
  - '!node_modules/better-sqlite3/{deps,src}/**'
# Native code and PGlite's WebAssembly cannot load from inside the archive.
asarUnpack:
  - '**/*.node'
  - node_modules/@electric-sql/pglite/**
# Every native module here is built on Node-API, so one binary serves Node and Electron.
npmRebuild: false
fileAssociations:
  - ext: formwork
    name: Formwork project
    mimeType: application/x-formwork
linux:
  target: [AppImage]
  category: Development
mac:
  target: [dmg]
  category: public.app-category.developer-tools
win:
  target: [nsis]
