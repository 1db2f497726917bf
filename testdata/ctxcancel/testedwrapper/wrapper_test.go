package testedwrapper

import (
	"context"
	"errors"
	"testing"
	"time"
)

func briefly(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, time.Second)
}

func within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc, error) {
	if limit <= 0 {
		return nil, nil, errors.New("no time")
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	return ctx, cancel, nil
}

func TestWrapperThatCannotFail(t *testing.T) {
	ctx, _ := briefly(context.Background()) // want `the cancel func of briefly is discarded`
	<-ctx.Done()
}

func TestWrapperThatIsMeantToFail(t *testing.T) {
	if _, _, err := within(context.Background(), 0); err == nil {
		t.Fatal("no error")
	}
}

type worker struct{ ctx context.Context }

func (w *worker) fork() (child *worker, cancel context.CancelFunc) {
	child = &worker{}
	if w.ctx != nil {
		child.ctx, cancel = context.WithCancel(w.ctx)
	}
	return child, cancel
}

func TestWrapperThatMayMakeNone(t *testing.T) {
	if child, _ := new(worker).fork(); child.ctx != nil {
		t.Fatal("a context from nowhere")
	}
}

func bounded(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit > 0 {
		return briefly(ctx)
	}
	return context.WithCancel(ctx)
}

func unlessBounded(ctx context.Context) (context.Context, context.CancelFunc) {
	if _, ok := ctx.Deadline(); ok {
		return ctx, func() {}
	}
	return briefly(ctx)
}

func TestWrapperThatMakesOneOnEachPath(t *testing.T) {
	ctx, _ := bounded(context.Background(), time.Second) // want `the cancel func of bounded is discarded`
	if same, _ := unlessBounded(ctx); same != ctx {
		t.Fatal("a second deadline")
	}
}
