package main

import (
	"context"

	"example.com/testdata/poollimits/built/settings"
	"example.com/testdata/poollimits/built/store"
)

func main() { store.Open(context.Background(), settings.DSN("db", "8")) }
