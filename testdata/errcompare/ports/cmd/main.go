package main

import (
	"context"

	"example.com/testdata/errcompare/ports/reply"
	"example.com/testdata/errcompare/ports/store"
	"example.com/testdata/errcompare/ports/usecase"
)

func main() {
	ctx := context.Background()
	service := usecase.Service{Orders: usecase.Logged{Orders: store.Orders{}}, Tx: store.Inline{}, Mail: store.NoMail{}}
	println(reply.Status(service.Show(ctx)), reply.MailStatus(service.Mail.Send(ctx, "")))
}
