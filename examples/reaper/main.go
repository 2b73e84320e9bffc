// Command reaper is a small controller that deletes finished pods. It shows how a program loads its own kind of
// configuration through trellis.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/defaulting/loader"
	"github.com/trellis/trellis/examples/reaper/config"
)

func main() {
	cfg, err := load(os.Args[1:])
	if err != nil {
		log.Fatalf("the configuration is wrong:\n%v", err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = run(ctx, cfg)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func load(args []string) (*config.ReaperConfiguration, error) {
	flags := flag.NewFlagSet("reaper", flag.ExitOnError)
	path := flags.String("config", "config.yaml", "the configuration `file`")
	maxAge := flags.Duration("max-age", 0, "wins over maxAge in the file")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	return loader.Load(*path, loader.Options[config.ReaperConfiguration]{
		Override: func(cfg *config.ReaperConfiguration) {
			if *maxAge != 0 {
				cfg.MaxAge = &metav1.Duration{Duration: *maxAge}
			}
		},
		Warn: func(problem loader.Problem) { log.Print(problem) },
	})
}
