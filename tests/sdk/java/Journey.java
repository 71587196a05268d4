import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

/** From an import to a paused campaign and an export. */
public class Journey {
    public static void main(String[] arguments) throws ApiException {
        var workspaces = new ControlWorkspacesApi(withToken(System.getenv("BUBBL_ADMIN_TOKEN")));
        var client = withToken(workspaces.createWorkspace(new WorkspaceInput()).getData().getApiToken());
        var locations = new LocationsApi(client);
        var campaigns = new CampaignsApi(client);

        var point = new Geometry().type(GeometryType.POINT).coordinates(List.of(-2.24, 53.48));
        var mill = new Feature().type(Feature.TypeEnum.FEATURE).id(7).geometry(point).properties(Map.of("name", "Mill"));
        var stores = new FeatureCollection().type(FeatureCollection.TypeEnum.FEATURE_COLLECTION).addFeaturesItem(mill);
        var table = "name,lat,lng\nCafé,51.5,-0.13\n";
        // Each option is an argument, and so is the key.
        var first = locations.importLocations(
                stores, null, null, "$id", null, null, null, null, null, null, null, null, null, null);
        var second = locations.importLocationTable(
                table, null, null, null, null, null, null, null, null, null, null, null, null, null);
        List<UUID> ids = List.of(first.getData().getLocationIds().get(0), second.getData().getLocationIds().get(0));

        var draft = new CampaignInput().name("Spring sale").locationIds(ids);
        var id = campaigns.createCampaign(draft, null).getData().getId();
        new NotificationsApi(client).createNotification(id, new NotificationInput().headline("Welcome in"), null);

        var got = new ArrayList<Object>();
        got.add(campaigns.publishCampaign(id, null).getData().getStatus());
        got.add(campaigns.pauseCampaign(id, null).getData().getStatus());
        for (var feature : locations.exportLocations(null, null, null, null, null).getFeatures()) {
            got.add(UUID.fromString((String) feature.getId()));
            got.add(feature.getProperties().get("name"));
            got.add(feature.getGeometry().getCoordinates().get(1));
        }
        var wanted = List.of(
                CampaignStatus.ACTIVE, CampaignStatus.PAUSED, ids.get(0), "Mill", 53.48, ids.get(1), "Café", 51.5);
        if (!got.equals(wanted)) {
            throw new AssertionError("got " + got + ", wanted " + wanted);
        }
        System.out.println("The Java client works.");
    }

    static ApiClient withToken(String token) {
        var client = new ApiClient();
        client.updateBaseUri(System.getenv("BUBBL_URL"));
        return client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
    }
}
