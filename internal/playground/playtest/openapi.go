package playtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/parlor/parlor/internal/playground"
)

const specFile = "discord-openapi.json"

// inspector checks requests against Discord's OpenAPI file, if there is one.
func inspector(t testing.TB) func(playground.Call) error {
	t.Helper()
	if os.Getenv("PARLOR_TEST_DATA") == "" {
		if os.Getenv("CI") != "" {
			t.Fatal("PARLOR_TEST_DATA must name the folder that holds " + specFile)
		}
		return nil
	}
	spec, err := loadSpec()
	if err != nil {
		t.Fatalf("load Discord's OpenAPI file: %v", err)
	}
	return spec.check
}

// spec compiles each schema when it is first needed, once for all tests.
type spec struct {
	mu       sync.Mutex
	compiler *jsonschema.Compiler
	schemas  map[string]*jsonschema.Schema
	// registered has the lists of commands that have passed. Every start of a bot sends
	// one, and it takes far longer to check than any other request.
	registered sync.Map
}

var loadSpec = sync.OnceValues(func() (*spec, error) {
	data, err := os.ReadFile(filepath.Join(os.Getenv("PARLOR_TEST_DATA"), specFile))
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.AssertFormat()
	return &spec{compiler: compiler, schemas: map[string]*jsonschema.Schema{}}, compiler.AddResource(specFile, document)
})

func (s *spec) schema(pointer string) (*jsonschema.Schema, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if schema := s.schemas[pointer]; schema != nil {
		return schema, nil
	}
	schema, err := s.compiler.Compile(specFile + "#" + pointer)
	s.schemas[pointer] = schema
	return schema, err
}

func (s *spec) check(call playground.Call) error {
	if len(call.Body) == 0 || call.Route == playground.RouteUnknown {
		return nil
	}
	if call.Route != playground.RouteCommands {
		return s.validate(call)
	}
	list := call.Method + call.Pattern + string(call.Body)
	if _, passed := s.registered.Load(list); passed {
		return nil
	}
	err := s.validate(call)
	if err == nil {
		s.registered.Store(list, true)
	}
	return err
}

func (s *spec) validate(call playground.Call) error {
	body, err := jsonschema.UnmarshalJSON(bytes.NewReader(call.Body))
	if err != nil {
		return err
	}
	pointer := "/paths/" + strings.ReplaceAll(call.Pattern, "/", "~1") + "/" + strings.ToLower(call.Method) +
		"/requestBody/content/application~1json/schema"
	switch body := body.(type) {
	case map[string]any:
		if branch := callbackBranch(body["type"]); branch != "" && call.Route == playground.RouteCallback {
			pointer = "/components/schemas/" + branch + "CallbackRequest"
		}
	case []any:
		// The file wants a number here, but the documentation, which wins, a string.
		for _, item := range body {
			command, _ := item.(map[string]any)
			if needs, ok := command["default_member_permissions"].(string); ok {
				command["default_member_permissions"] = json.Number(needs)
			}
		}
	}
	schema, err := s.schema(pointer)
	if err == nil {
		err = schema.Validate(body)
	}
	if err != nil {
		return fmt.Errorf("against Discord's OpenAPI file: %.2000s\nin %.2000s", err.Error(), call.Body)
	}
	return nil
}

// callbackBranch names the schema of one callback type. Checking against all
// of them at once buries the fault among the errors of the others.
func callbackBranch(kind any) string {
	switch fmt.Sprint(kind) {
	case "4", "5":
		return "CreateMessageInteraction"
	case "6", "7":
		return "UpdateMessageInteraction"
	case "8":
		return "ApplicationCommandAutocomplete"
	case "9":
		return "ModalInteraction"
	}
	return ""
}
