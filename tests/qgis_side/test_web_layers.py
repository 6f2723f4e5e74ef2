import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
import shapely
from osgeo import gdal, gdal_array
from qgis.core import QgsProcessingException, QgsProcessingFeedback, QgsRasterLayer, QgsVectorLayer

from slickbrick.algorithms.provenance import Image, Provenance
from slickbrick.cli import main
from slickbrick.tests.core.layers import write_polygons
from slickbrick.tests.qgis_side.support import CHANGE, add_raster, finish, iou, outlines, polygons

ZOOM, HALF_WORLD = 18, 20_037_508.342789244
TILE = 2 * HALF_WORLD / 2**ZOOM
AREA = shapely.box(640_020, 3_369_700, 640_430, 3_369_980)
WMS = """<WMS_Capabilities version="1.3.0" xmlns="http://www.opengis.net/wms"
xmlns:xlink="http://www.w3.org/1999/xlink"><Service><Name>WMS</Name></Service><Capability><Request>
<GetMap><Format>image/png</Format><DCPType><HTTP><Get><OnlineResource xlink:href="{url}/wms?"/>
</Get></HTTP></DCPType></GetMap></Request><Layer><Name>town</Name><CRS>EPSG:32614</CRS>
<BoundingBox CRS="EPSG:32614" minx="630000" miny="3360000" maxx="650000" maxy="3380000"/>
</Layer></Capability></WMS_Capabilities>"""
WMTS = """<Capabilities version="1.0.0" xmlns="http://www.opengis.net/wmts/1.0"
xmlns:ows="http://www.opengis.net/ows/1.1"><Contents><Layer><ows:Identifier>town</ows:Identifier>
<ows:WGS84BoundingBox><ows:LowerCorner>-98 30</ows:LowerCorner><ows:UpperCorner>-97 31
</ows:UpperCorner></ows:WGS84BoundingBox><Style><ows:Identifier>default</ows:Identifier></Style>
<Format>image/png</Format><TileMatrixSetLink><TileMatrixSet>web</TileMatrixSet></TileMatrixSetLink>
<ResourceURL format="image/png" resourceType="tile" template="{url}/{{TileCol}}/{{TileRow}}"/>
</Layer><TileMatrixSet><ows:Identifier>web</ows:Identifier><ows:SupportedCRS>EPSG:3857
</ows:SupportedCRS><TileMatrix><ows:Identifier>18</ows:Identifier>
<ScaleDenominator>2132.729583849784</ScaleDenominator>
<TopLeftCorner>-20037508.342789244 20037508.342789244</TopLeftCorner><TileWidth>256</TileWidth>
<TileHeight>256</TileHeight><MatrixWidth>262144</MatrixWidth><MatrixHeight>262144</MatrixHeight>
</TileMatrix></TileMatrixSet></Contents></Capabilities>""".replace("\n</ows:", "</ows:")


def write_png(image, path, crs, bounds, width=256, height=256):
    options = {"outputBounds": bounds, "width": width, "height": height, "dstAlpha": True}
    warped = gdal.Warp("", str(image), format="MEM", dstSRS=crs, resampleAlg="cubic", **options)
    path.parent.mkdir(parents=True, exist_ok=True)
    gdal.Translate(str(path), warped, format="PNG").Close()
    return path


def write_tile(image, folder, x, y):
    west, north = x * TILE - HALF_WORLD, HALF_WORLD - y * TILE
    bounds = (west, north - TILE, west + TILE, north)
    return write_png(image, folder / str(ZOOM) / str(x) / f"{y}.png", "EPSG:3857", bounds)


@pytest.fixture
def tiles(samples, tmp_path):
    """The later image as a folder of XYZ tiles, row by row."""
    web = gdal.Warp("", str(samples.after), format="VRT", dstSRS="EPSG:3857")
    west, pixel, _, north, _, _ = web.GetGeoTransform()
    x, y = int((west + HALF_WORLD) / TILE), int((HALF_WORLD - north) / TILE)
    across, down = (int(size * pixel / TILE) + 2 for size in (web.RasterXSize, web.RasterYSize))
    folder = tmp_path / "tiles"
    return [
        [write_tile(samples.after, folder, x + col, y + row) for col in range(across)]
        for row in range(down)
    ]


@pytest.fixture
def xyz(tiles, tmp_path):
    url = f"{(tmp_path / 'tiles').as_uri()}/{{z}}/{{x}}/{{y}}.png"
    return f"type=xyz&url={url}&zmax={ZOOM}&zmin={ZOOM}"


@pytest.fixture
def server(samples, tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            parts = urlsplit(self.path)
            query = {key.upper(): value for key, value in parse_qsl(parts.query)}
            if query.get("REQUEST") == "GetMap":
                bounds = [float(number) for number in query["BBOX"].split(",")]
                size = int(query["WIDTH"]), int(query["HEIGHT"])
                path = tmp_path / f"{query['BBOX']}.png"
                kind = "image/png"
                body = write_png(samples.after, path, query["CRS"], bounds, *size).read_bytes()
            elif parts.path == "/after.tif":
                kind, body = "image/tiff", samples.after.read_bytes()
            elif parts.path[1].isdigit():
                x, y = map(int, parts.path[1:].split("/"))
                kind, body = "image/png", write_tile(samples.after, tmp_path, x, y).read_bytes()
            else:
                kind, body = (
                    "text/xml",
                    (WMS if parts.path == "/wms" else WMTS).format(url=url).encode(),
                )
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        url = f"http://127.0.0.1:{httpd.server_port}"
        threading.Thread(target=httpd.serve_forever, daemon=True).start()
        yield url
        httpd.shutdown()


def in_utm(layer):
    import processing

    parameters = {"INPUT": layer, "TARGET_CRS": "EPSG:32614", "OUTPUT": "memory:"}
    return outlines(processing.run("native:reprojectlayer", parameters)["OUTPUT"])


@pytest.mark.parametrize("kind", ["xyz", "wms", "wmts"])
def test_a_web_layer_gives_the_buildings_that_its_file_does(run, samples, request, kind):
    if kind == "xyz":
        uri = request.getfixturevalue("xyz")
    elif kind == "wms":
        url = request.getfixturevalue("server")
        uri = f"crs=EPSG:32614&format=image/png&layers=town&styles&url={url}/wms"
    else:
        url = request.getfixturevalue("server")
        uri = "crs=EPSG:3857&format=image/png&layers=town&styles=default&tileMatrixSet=web"
        uri += f"&url={url}/WMTSCapabilities.xml"
    common = {"BEFORE": str(samples.before), "AOI": polygons([AREA], "EPSG:32614")}
    from_file = run(CHANGE, AFTER=str(samples.after), **common)
    from_web = run(CHANGE, AFTER=QgsRasterLayer(uri, kind, "wms"), **common)

    server_only = "wms://" if kind == "xyz" else "wms://127.0.0.1"
    assert Provenance.of(from_web["OUTPUT"]).images[1] == Image(kind, server_only)
    assert from_web["SEARCHED_M2"] == pytest.approx(AREA.area, rel=0.02)
    assert iou(in_utm(from_web["OUTPUT"]), outlines(from_file["OUTPUT"])) > 0.6


def test_the_command_searches_a_wms_that_gdal_describes(samples, server, tmp_path):
    (service := tmp_path / "town.xml").write_text(
        f"""<GDAL_WMS><Service name="WMS"><Version>1.3.0</Version>
        <ServerUrl>{server}/wms?</ServerUrl>
        <CRS>EPSG:32614</CRS><ImageFormat>image/png</ImageFormat><Layers>town</Layers></Service>
        <DataWindow><UpperLeftX>639900</UpperLeftX><UpperLeftY>3370100</UpperLeftY>
        <LowerRightX>640600</LowerRightX><LowerRightY>3369600</LowerRightY>
        <SizeX>1400</SizeX><SizeY>1000</SizeY></DataWindow><BandsCount>4</BandsCount></GDAL_WMS>"""
    )
    aoi = write_polygons(tmp_path / "aoi.json", [AREA], "EPSG:32614", source="EPSG:32614")
    for after, output in ((service, "web.gpkg"), (samples.after, "file.gpkg")):
        pair = str(samples.before), str(after)
        assert main(["change", *pair, "--aoi", aoi, "-o", str(tmp_path / output)]) == 0
    assert iou(outlines(tmp_path / "web.gpkg"), outlines(tmp_path / "file.gpkg")) > 0.8


def test_blank_and_missing_tiles_are_not_searched(run, samples, tiles, xyz):
    white = gdal_array.OpenArray(np.full((3, 256, 256), 255, np.uint8))
    gdal.Translate(str(tiles[1][1]), white, format="PNG").Close()
    tiles[1][2].unlink()
    after = QgsRasterLayer(xyz, "tiles", "wms")
    area = polygons([AREA], "EPSG:32614")
    results = run(CHANGE, BEFORE=str(samples.before), AFTER=after, AOI=area, SEARCHED="memory:")

    [searched] = outlines(results["SEARCHED"])
    for path, wanted in ((tiles[1][1], False), (tiles[1][2], False), (tiles[2][2], True)):
        x, y = int(path.parent.name) + 0.5, int(path.stem) + 0.5
        centre = shapely.Point(x * TILE - HALF_WORLD, HALF_WORLD - y * TILE)
        assert searched.contains(centre) == wanted


@pytest.mark.parametrize(
    ("area", "cause"),
    [
        (None, "needs an area of interest"),
        (AREA.buffer(100_000), "the limit is 20,000"),
        (shapely.affinity.translate(AREA, 5000), "gave no imagery"),
    ],
)
def test_a_web_layer_needs_a_fitting_area(run, samples, xyz, area, cause):
    aoi = area and polygons([area], "EPSG:32614")
    with pytest.raises(QgsProcessingException, match=cause):
        run(
            CHANGE,
            QgsProcessingFeedback(),
            BEFORE=str(samples.before),
            AFTER=f"wms://{xyz}",
            AOI=aoi,
        )


def test_the_dock_searches_a_web_layer_in_the_map_view(dock, desktop, project, samples, xyz):
    before, after = add_raster(samples.before, "before"), add_raster(xyz, "tiles", "wms")
    desktop.canvas.setDestinationCrs(before.crs())
    desktop.canvas.setExtent(before.extent())
    dock.change.images["BEFORE"].choose(before)
    dock.change.images["AFTER"].choose(after)
    dock.change.bar.button.click()
    project.removeMapLayer(after)

    assert "found in" in finish(dock.change.bar)
    found = project.mapLayer(desktop.active)
    assert isinstance(found, QgsVectorLayer)
    assert found.featureCount()


def test_a_result_never_holds_the_key_of_a_signed_address(run, samples, server, tmp_path):
    signed = f"{server.replace('://', '://analyst:hush@')}/after.tif?sig=hush.hush"
    output, searched = tmp_path / "changes.gpkg", tmp_path / "searched.gpkg"
    outputs = {"OUTPUT": str(output), "SEARCHED": str(searched)}
    run(CHANGE, BEFORE=str(samples.before), AFTER=signed, **outputs)

    recorded = Provenance.of(QgsVectorLayer(str(output))).images[1]
    assert recorded == Image("after", f"{server}/after.tif")
    pairs = [str(samples.before), signed, str(samples.before), signed.replace("after.tif", "wms")]
    assert main(["change", *pairs, "-o", str(merged := tmp_path / "command.gpkg")]) == 3
    assert b"hush" not in output.read_bytes() + searched.read_bytes() + merged.read_bytes()
