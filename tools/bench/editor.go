package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sourcegraph/jsonrpc2"
)

// An editor is as much of an LSP client as it takes to see when gopls has diagnosed a file.
type editor struct {
	server    *exec.Cmd
	conn      *jsonrpc2.Conn
	diagnosed chan []string // what gopls has published, each time it is done with an opened or changed file

	// Only the connection's goroutine uses these.
	titles    map[string]string // of the work in progress, by token
	published []string
}

// initialize asks gopls to report its work, and to start it at once: its usual delay would hide a slowdown.
const initialize = `{
	"rootUri": %q,
	"capabilities": {"window": {"workDoneProgress": true}},
	"initializationOptions": {"verboseWorkDoneProgress": true, "diagnosticsDelay": "0s"}
}`

func startEditor(ctx context.Context, server *exec.Cmd) (*editor, error) {
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return nil, err
	}
	e := &editor{server: server, diagnosed: make(chan []string, 1), titles: map[string]string{}}
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{out, in}
	e.conn = jsonrpc2.NewConn(ctx, jsonrpc2.NewBufferedStream(pipes, jsonrpc2.VSCodeObjectCodec{}), e)
	err := e.conn.Call(ctx, "initialize", json.RawMessage(fmt.Sprintf(initialize, fileURI(server.Dir))), nil)
	if err == nil {
		err = e.conn.Notify(ctx, "initialized", struct{}{})
	}
	if err != nil {
		return nil, errors.Join(err, e.quit())
	}
	return e, nil
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// show opens a file, at version 0, or changes it. It returns when gopls is done, having published the wanted word.
func (e *editor) show(ctx context.Context, path string, version int, text []byte, wanted string) error {
	type content struct {
		Text string `json:"text"`
	}
	var params struct {
		Document struct {
			URI      string `json:"uri"`
			Language string `json:"languageId"`
			Version  int    `json:"version"`
			content
		} `json:"textDocument"`
		Changes []content `json:"contentChanges,omitempty"`
	}
	params.Document.URI, params.Document.Language, params.Document.Version = fileURI(path), "go", version
	method := "textDocument/didOpen"
	if version == 0 {
		params.Document.Text = string(text)
	} else {
		method, params.Changes = "textDocument/didChange", []content{{string(text)}}
	}
	if err := e.conn.Notify(ctx, method, params); err != nil {
		return err
	}
	select {
	case <-e.conn.DisconnectNotify():
		return errors.Join(ctx.Err(), errors.New("the server has gone"))
	case messages := <-e.diagnosed:
		if !slices.ContainsFunc(messages, func(message string) bool { return strings.Contains(message, wanted) }) {
			return fmt.Errorf("%s was not analysed; the server said %q", path, messages)
		}
		return nil
	}
}

// Handle takes a message from the server.
func (e *editor) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	if !request.Notif {
		_ = conn.Reply(ctx, request.ID, nil) // a broken connection shows as a disconnection
		return
	}
	var params struct {
		Diagnostics []struct{ Message string }
		Token       string
		Value       struct{ Kind, Title string }
	}
	if request.Params == nil || json.Unmarshal(*request.Params, &params) != nil {
		return
	}
	for _, diagnostic := range params.Diagnostics {
		e.published = append(e.published, diagnostic.Message)
	}
	switch title := e.titles[params.Token]; {
	case params.Value.Kind == "begin":
		e.titles[params.Token] = params.Value.Title
	case params.Value.Kind == "end" && (title == "diagnosing opened files" || title == "diagnosing changed files"):
		e.diagnosed <- e.published
		e.published = nil
	}
}

// quit closes the server's input, on which it exits.
func (e *editor) quit() error {
	_ = e.conn.Close() // it is closed already if the server has gone
	return e.server.Wait()
}
