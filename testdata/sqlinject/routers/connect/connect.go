package connect

type Request[T any] struct{ Msg *T }
