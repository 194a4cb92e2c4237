version: v2
inputs:
  - directory: protos
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: gen
    opt: [target=ts, import_extension=js]
