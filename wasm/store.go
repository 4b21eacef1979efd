//go:build js && wasm

package main

import (
	"context"
	"fmt"
	"syscall/js"

	"github.com/hack-pad/go-indexeddb/idb"
)

// The database's layout, which web/src/engine/stored.ts reads.
const (
	databaseName    = "heddle"
	databaseVersion = 1
	moduleStore     = "modules"
	workspaceStore  = "workspaces"
)

// A change is one kind of write to one object store.
type change struct {
	store string
	apply func(store *idb.ObjectStore, key, value js.Value) error
}

var changes = map[string]change{
	"keepModule":      {moduleStore, put},
	"deleteModule":    {moduleStore, remove},
	"saveWorkspace":   {workspaceStore, put},
	"deleteWorkspace": {workspaceStore, remove},
}

// offerStore defines the global function heddleStore(change, key, value, done).
// It calls done with null once the change is stored, or else with the reason.
// Only a browser calls this export, so no other host needs callbacks.
//
//go:wasmexport offerStore
func offerStore() {
	js.Global().Set("heddleStore", js.FuncOf(func(_ js.Value, args []js.Value) any {
		// IndexedDB answers through the event loop, which a callback must not block.
		go func() {
			done := args[3]
			if err := changes[args[0].String()].commit(args[1], args[2]); err != nil {
				done.Invoke(err.Error())
				return
			}
			done.Invoke(nil)
		}()
		return nil
	}))
}

// commit makes the change in one transaction. It opens the database anew each
// time, since the user may have cleared the site's data meanwhile.
func (c change) commit(key, value js.Value) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // idb.Global panics where storage is denied.
			err = fmt.Errorf("storage is not available: %v", cause)
		}
	}()
	ctx, release := context.WithCancel(context.Background())
	defer release()
	opening, err := idb.Global().Open(ctx, databaseName, databaseVersion, createStores)
	if err != nil {
		return err
	}
	database, err := opening.Await(ctx)
	if err != nil {
		return err
	}
	defer database.Close() //nolint:errcheck // Closing only lets go of the connection.
	transaction, err := database.Transaction(idb.TransactionReadWrite, c.store)
	if err != nil {
		return err
	}
	store, err := transaction.ObjectStore(c.store)
	if err != nil {
		return err
	}
	if err := c.apply(store, key, value); err != nil {
		return err
	}
	return transaction.Await(ctx)
}

func createStores(database *idb.Database, _, _ uint) error {
	for _, name := range []string{moduleStore, workspaceStore} {
		if _, err := database.CreateObjectStore(name, idb.ObjectStoreOptions{}); err != nil {
			return err
		}
	}
	return nil
}

func put(store *idb.ObjectStore, key, value js.Value) error {
	_, err := store.PutKey(key, value)
	return err
}

func remove(store *idb.ObjectStore, key, _ js.Value) error {
	_, err := store.Delete(key)
	return err
}
