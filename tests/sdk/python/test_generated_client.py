from collections.abc import Iterator
from typing import TypeVar

import pytest
from bubbl_client import AuthenticatedClient, models
from bubbl_client.api.campaigns import create_campaign, list_campaigns, pause_campaign, publish_campaign
from bubbl_client.api.locations import (
    export_locations,
    import_location_table,
    import_locations,
    list_locations,
)
from bubbl_client.api.notifications import create_notification, list_notifications
from conftest import Workspace
from retrying import RetryingTransport

T = TypeVar("T")

# With no external_id, an import that ran twice would make two.
STORES = models.FeatureCollection(
    type_=models.FeatureCollectionType.FEATURECOLLECTION,
    features=[
        models.Feature(
            type_=models.FeatureType.FEATURE,
            geometry=models.Geometry(type_=models.GeometryType.POINT, coordinates=[-0.1337, 51.5136]),
        )
    ],
)


@pytest.fixture
def client(workspace: Workspace) -> Iterator[AuthenticatedClient]:
    transport = RetryingTransport(pauses=[0.01, 0.01])
    with AuthenticatedClient(workspace.url, workspace.token, httpx_args={"transport": transport}) as client:
        yield client


def succeeded(answer: T | models.Error | None) -> T:
    assert answer is not None and not isinstance(answer, models.Error), answer
    return answer


def test_a_campaign_is_built_once_while_every_first_answer_is_dropped(
    workspace: Workspace, client: AuthenticatedClient
) -> None:
    for path in ["locations/import", "campaigns", "*/*/notifications", "*/*/publish", "*/*/pause"]:
        workspace.control("POST", "/faults", kind="drop_response", path=f"/platform/v1/{path}")

    [store] = succeeded(import_locations.sync(client=client, body=STORES)).data.location_ids
    assert store is not None
    draft = models.CampaignInput(name="Spring sale", location_ids=[store])
    campaign = succeeded(create_campaign.sync(client=client, body=draft)).data
    welcome = models.NotificationInput(headline="Welcome in")
    notification = succeeded(create_notification.sync(campaign.id, client=client, body=welcome)).data
    published = succeeded(publish_campaign.sync(campaign.id, client=client)).data
    paused = succeeded(pause_campaign.sync(campaign.id, client=client)).data

    assert (published.status, paused.status) == (models.CampaignStatus.ACTIVE, models.CampaignStatus.PAUSED)
    log = workspace.control("GET", "/requests")
    assert [(entry["fault"], entry["idempotency"]) for entry in log] == 5 * [
        ("drop_response", "stored"),
        (None, "replayed"),
    ]
    assert [location.id for location in succeeded(list_locations.sync(client=client)).data] == [store]
    assert succeeded(list_campaigns.sync(client=client)).data == [paused]
    assert succeeded(list_notifications.sync(campaign.id, client=client)).data == [notification]
    assert workspace.control("GET", "/audit") == {"ok": True, "findings": []}


def test_a_table_goes_in_and_geojson_comes_out(client: AuthenticatedClient) -> None:
    table = "name,lat,lng\nSoho,51.5136,-0.1337\n"

    assert succeeded(import_location_table.sync(client=client, body=table)).data.created == 1

    [feature] = succeeded(export_locations.sync(client=client)).features
    assert feature.geometry == STORES.features[0].geometry


def test_a_refusal_is_a_typed_error(client: AuthenticatedClient) -> None:
    refusal = create_campaign.sync(client=client, body=models.CampaignInput(name=""))

    assert isinstance(refusal, models.Error)
    assert refusal.code == models.ErrorCode.VALIDATION_FAILED
    assert list(refusal.to_dict()["errors"]) == ["name"]
