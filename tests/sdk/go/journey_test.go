package journey

import (
	"context"
	"net/http"
	"os"
	"reflect"
	"testing"

	bubbl "github.com/GIT_USER_ID/GIT_REPO_ID"
)

func succeeded[T any](answer T, _ *http.Response, err error) T {
	if err != nil {
		panic(err)
	}
	return answer
}

func withToken(token string) context.Context {
	return context.WithValue(context.Background(), bubbl.ContextAccessToken, token)
}

func TestFromAnImportToAPausedCampaignAndAnExport(t *testing.T) {
	configuration := bubbl.NewConfiguration()
	configuration.Servers = bubbl.ServerConfigurations{{URL: os.Getenv("BUBBL_URL")}}
	api := bubbl.NewAPIClient(configuration)
	admin := withToken(os.Getenv("BUBBL_ADMIN_TOKEN"))
	ctx := withToken(succeeded(api.ControlWorkspacesAPI.CreateWorkspace(admin).WorkspaceInput(bubbl.WorkspaceInput{}).Execute()).Data.ApiToken)

	mill := bubbl.NewFeature(*bubbl.NewGeometry([]any{-2.24, 53.48}, bubbl.POINT), "Feature")
	mill.SetId(7)
	mill.SetProperties(map[string]any{"name": "Mill"})
	stores := bubbl.NewFeatureCollection([]bubbl.Feature{*mill}, "FeatureCollection")
	first := succeeded(api.LocationsAPI.ImportLocations(ctx).FeatureCollection(*stores).IdField("$id").Execute())
	second := succeeded(api.LocationsAPI.ImportLocationTable(ctx).Body("name,lat,lng\nCafé,51.5,-0.13\n").Execute())
	ids := []string{*first.Data.LocationIds[0], *second.Data.LocationIds[0]}

	draft := bubbl.NewCampaignInput("Spring sale")
	draft.SetLocationIds(ids)
	id := succeeded(api.CampaignsAPI.CreateCampaign(ctx).CampaignInput(*draft).Execute()).Data.Id
	welcome := bubbl.NewNotificationInput("Welcome in")
	succeeded(api.NotificationsAPI.CreateNotification(ctx, id).NotificationInput(*welcome).Execute())
	published := succeeded(api.CampaignsAPI.PublishCampaign(ctx, id).Execute())
	paused := succeeded(api.CampaignsAPI.PauseCampaign(ctx, id).Execute())

	got := []any{published.Data.Status, paused.Data.Status}
	for _, feature := range succeeded(api.LocationsAPI.ExportLocations(ctx).Execute()).Features {
		got = append(got, feature.Id, feature.Properties["name"], feature.Geometry.Coordinates[1])
	}
	want := []any{bubbl.ACTIVE, bubbl.PAUSED, ids[0], "Mill", 53.48, ids[1], "Café", 51.5}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}
