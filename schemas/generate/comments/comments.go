// Package comments reads the comments of types and their fields from Go source, for package generate. It needs the go
// command, and a working directory inside the module.
package comments

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"reflect"
)

// FromSource returns a function that gives the comment of a field, or of the type if the name is empty. A type of
// package main is sought in the working directory.
func FromSource() func(typ reflect.Type, field string) (string, error) {
	packages := map[string]map[string]string{}
	return func(typ reflect.Type, field string) (comment string, err error) {
		path := typ.PkgPath()
		if path != "" && packages[path] == nil {
			packages[path], err = readPackage(path)
		}
		return packages[path][typ.Name()+"."+field], err
	}
}

// readPackage returns the comments by "Type.Field", and those of types by "Type.".
func readPackage(path string) (map[string]string, error) {
	if path == "main" {
		path = "."
	}
	listing, err := exec.Command("go", "list", "-json=Dir,GoFiles", path).Output()
	if err != nil {
		return nil, fmt.Errorf("go list %s: %w", path, err)
	}
	var found struct {
		Dir     string
		GoFiles []string
	}
	if err := json.Unmarshal(listing, &found); err != nil {
		return nil, err
	}
	comments := map[string]string{}
	for _, name := range found.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(found.Dir, name), nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, declaration := range file.Decls {
			if general, ok := declaration.(*ast.GenDecl); ok {
				addTypes(comments, general)
			}
		}
	}
	return comments, nil
}

func addTypes(comments map[string]string, declaration *ast.GenDecl) {
	for _, spec := range declaration.Specs {
		typ, isType := spec.(*ast.TypeSpec)
		if !isType {
			continue
		}
		comments[typ.Name.Name+"."] = cmp.Or(typ.Doc, declaration.Doc).Text()
		if structure, isStruct := typ.Type.(*ast.StructType); isStruct {
			for _, field := range structure.Fields.List {
				for _, name := range field.Names {
					comments[typ.Name.Name+"."+name.Name] = cmp.Or(field.Doc, field.Comment).Text()
				}
			}
		}
	}
}
