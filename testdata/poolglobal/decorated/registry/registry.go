package registry

import "example.com/testdata/layers/port"

var (
	Database port.Database
	Rates    port.Rates
)
