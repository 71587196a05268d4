from conftest import Workspace
from openapi_client import ApiClient, CampaignsApi, Configuration, LocationsApi, NotificationsApi, models

MILL = models.Feature(
    type="Feature",
    id=7,
    geometry=models.Geometry(type=models.GeometryType.POINT, coordinates=[-2.24, 53.48]),
    properties={"name": "Mill"},
)


def test_from_an_import_to_a_paused_campaign_and_an_export(workspace: Workspace) -> None:
    client = ApiClient(Configuration(host=workspace.url, access_token=workspace.token))
    locations = LocationsApi(client)
    campaigns = CampaignsApi(client)

    stores = models.FeatureCollection(type="FeatureCollection", features=[MILL])
    [mill] = locations.import_locations(stores, id_field="$id").data.location_ids
    [cafe] = locations.import_location_table("name,lat,lng\nCafé,51.5,-0.13\n").data.location_ids
    assert mill and cafe
    draft = models.CampaignInput(name="Spring sale", location_ids=[mill, cafe])
    campaign = campaigns.create_campaign(draft).data
    NotificationsApi(client).create_notification(campaign.id, models.NotificationInput(headline="Welcome in"))

    assert campaigns.publish_campaign(campaign.id).data.status == models.CampaignStatus.ACTIVE
    assert campaigns.pause_campaign(campaign.id).data.status == models.CampaignStatus.PAUSED
    features = locations.export_locations().features
    assert [(each.id, (each.properties or {})["name"]) for each in features] == [
        (str(mill), "Mill"),
        (str(cafe), "Café"),
    ]
    assert features[0].geometry.coordinates == [-2.24, 53.48]
