module git.sharkk.net/eq2go/packetstruct/benchmarks

go 1.25.4

replace git.sharkk.net/eq2go/packetstruct => ../

require (
	git.sharkk.net/eq2go/packetstruct v0.0.0
	github.com/lunixbochs/struc v0.0.0-20241101090106-8d528fa2c543
	github.com/stretchr/testify v1.12.1
	google.golang.org/protobuf v1.36.12
)

require (
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/text v0.37.0 // indirect
)
