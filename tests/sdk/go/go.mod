module journey

go 1.19

require github.com/GIT_USER_ID/GIT_REPO_ID v0.0.0

// openapi-generator's default name for its module.
replace github.com/GIT_USER_ID/GIT_REPO_ID => ../../../target/clients/go
