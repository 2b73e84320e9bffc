// Command apiserver compares the checker's verdicts with those of a real API server.
// It starts etcd and kube-apiserver from PATH on loopback, and stores only what a comparison needs.
//
//	go run ./hack/apiserver [-seed N] [-count N] [-base DIR]   compare on seeded one-field changes to valid manifests
//	go run ./hack/apiserver -custom DIR [-custom DIR]...       the same on the custom resources and CRDs in folders
//	go run ./hack/apiserver -verdicts DIR                      print each built-in object's verdict and warnings
//	go run ./hack/apiserver -updates [-custom DIR]...          compare on changes that are applied over existing objects
//	go run ./hack/apiserver -workloads [-record FILE]          compare the rules on quotas and on repeated keys
//	go run ./hack/apiserver -survive [-record FILE]            compare `survive` with the real scheduler and controllers
//
// It exits with 1 when the checker rejects what the server accepts, or finds under 95% of the server's rejections.
package main

import (
	"cmp"
	"context"
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/signal"
	"path"
	"slices"
	"syscall"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
)

//go:embed testdata
var validManifests embed.FS

type options struct {
	seed           uint64
	count          int
	base, verdicts string
	custom         []string
	verbose        bool
	workloads      bool
	updates        bool
	survive        bool
	record         string
}

func main() {
	log.SetFlags(0)
	var o options
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the changes")
	flag.IntVar(&o.count, "count", 2000, "number of different changes")
	flag.StringVar(&o.base, "base", "", "`folder` of manifests to change, instead of the built-in ones")
	flag.StringVar(&o.verdicts, "verdicts", "", "only print the server's verdict on each built-in object in this `folder`")
	flag.Func("custom", "`folder` of CRDs and of custom resources to change; may be repeated", func(folder string) error {
		o.custom = append(o.custom, folder)
		return nil
	})
	flag.BoolVar(&o.verbose, "v", false, "also print each change that gave more than one finding")
	flag.BoolVar(&o.workloads, "workloads", false, "compare on generated quotas, LimitRanges and lists with repeated keys")
	flag.BoolVar(&o.updates, "updates", false, "apply the changed manifests over existing objects")
	flag.BoolVar(&o.survive, "survive", false, "place, drain and roll out generated workloads with the real controllers")
	flag.StringVar(&o.record, "record", "", "with -workloads, -updates or -survive, write the cases to this `file`")
	flag.Parse()
	if err := run(o); err != nil {
		log.Fatal(err)
	}
}

func run(o options) error {
	objects, err := o.objects()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	defer stop()
	server, err := startServer(ctx)
	if err != nil {
		return err
	}
	defer server.stop()
	if o.updates {
		return compareUpdates(ctx, server, objects, o)
	}
	if o.survive {
		return compareSurvival(ctx, server, o)
	}
	if o.workloads {
		return compareWorkloads(ctx, server, o)
	}
	if o.verdicts == "" {
		return compare(ctx, server, objects, o)
	}
	warnings := server.recordWarnings()
	for _, object := range objects {
		verdict, err := server.create(ctx, object.root)
		if err != nil {
			return err
		}
		fmt.Printf("%s\t%s\t%s\n", object.file, object, verdict)
		for _, warning := range warnings.last {
			fmt.Printf("%s\t%s\twarning\t%s\n", object.file, object, warning)
		}
	}
	return nil
}

// objects returns all those of the custom folders, or else the ones in the API server's own groups.
func (o options) objects() (objects []sample, err error) {
	for _, folder := range o.custom {
		more, err := readObjects(os.DirFS(folder))
		if err != nil {
			return nil, err
		}
		objects = append(objects, more...)
	}
	if len(o.custom) > 0 {
		return objects, nil
	}
	var files fs.FS = validManifests
	if folder := cmp.Or(o.verdicts, o.base); folder != "" {
		files = os.DirFS(folder)
	}
	objects, err = readObjects(files)
	return slices.DeleteFunc(objects, func(s sample) bool {
		return kinds.Lookup(s.root.Get("apiVersion").Str(), s.root.Get("kind").Str()) == nil
	}), err
}

// sample is an object, and the file that it came from.
type sample struct {
	file string
	root *tree.Node
	// crd is set for a custom resource.
	crd *installed
}

func (s sample) String() string {
	return s.root.Get("kind").Str() + "/" + s.root.Get("metadata", "name").Str()
}

// readObjects names the files that do not parse, and goes on.
func readObjects(files fs.FS) ([]sample, error) {
	var objects []sample
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name)) {
			return err
		}
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		documents, err := tree.ParseAll(text)
		if err != nil {
			log.Printf("%s is left out: %v", name, err)
		}
		for _, document := range documents {
			objects = appendObjects(objects, name, document.Root)
		}
		return nil
	})
	return objects, err
}

func appendObjects(objects []sample, file string, root *tree.Node) []sample {
	items := root.Get("items").Items()
	for i := range items {
		objects = appendObjects(objects, file, &items[i])
	}
	if root.Get("kind").IsSet() {
		objects = append(objects, sample{file: file, root: root})
	}
	return objects
}
