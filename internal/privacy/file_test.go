package privacy

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"strings"
	"testing"
)

func TestALargeExportIsCompressed(t *testing.T) {
	d := &export{User: strings.Repeat("1", plainLimit)}
	file, err := d.file()
	if err != nil || !strings.HasSuffix(file.Name, ".json.gz") || len(file.Data) > plainLimit {
		t.Fatalf("the file is %s, of %d bytes: %v", file.Name, len(file.Data), err)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(file.Data))
	if err != nil {
		t.Fatal(err)
	}
	var back export
	if err := json.NewDecoder(unpacked).Decode(&back); err != nil || back.User != d.User {
		t.Errorf("the file does not read back: %v", err)
	}
}
