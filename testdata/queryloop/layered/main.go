package main

import (
	"context"

	"example.com/testdata/queryloop/layered/service"
	"example.com/testdata/queryloop/layered/store"
)

func main() { service.Service{Accounts: store.Accounts{}}.Total(context.Background()) }
