"""Deepness, driven as its own dock drives it: from a layer to polygons in the project."""

import io
import sys
from contextlib import redirect_stdout

from qgis.core import QgsRasterLayer
from qgis.gui import QgsMapCanvas


def run_deepness(
    checkout: str,
    layer: QgsRasterLayer,
    canvas: QgsMapCanvas,
    *,
    model: str,
    pixel_m: float,
    tile_px: int,
    overlap_px: int,
    level: tuple[float, float] = (0, 1),
) -> None:
    """`level` is the mean and the spread by which it standardises values divided by 255."""
    sys.path.insert(0, f"{checkout}/src")
    from deepness.common import channels_mapping, processing_overlap
    from deepness.common.processing_parameters import (
        map_processing_parameters,
        segmentation_parameters,
    )
    from deepness.processing.map_processor import map_processor_segmentation
    from deepness.processing.models import segmentor

    network, bands = segmentor.Segmentor(model), layer.bandCount()
    network.standardization_parameters.set_mean_std(*([value] * bands for value in level))
    mapping = channels_mapping.ChannelsMapping()
    mapping.set_number_of_model_inputs(bands)
    mapping.set_image_channels(
        [channels_mapping.ImageChannelStandaloneBand(band + 1, "") for band in range(bands)]
    )
    in_pixels = processing_overlap.ProcessingOverlapOptions.OVERLAP_IN_PIXELS
    parameters = segmentation_parameters.SegmentationParameters(
        resolution_cm_per_px=100 * pixel_m,
        processed_area_type=map_processing_parameters.ProcessedAreaType.ENTIRE_LAYER,
        tile_size_px=tile_px,
        batch_size=1,
        local_cache=False,
        input_layer_id=layer.id(),
        mask_layer_id=None,
        processing_overlap=processing_overlap.ProcessingOverlap(in_pixels, overlap_px=overlap_px),
        input_channels_mapping=mapping,
        postprocessing_dilate_erode_size=0,
        model=network,
        pixel_classification__probability_threshold=0.5,
    )
    task = map_processor_segmentation.MapProcessorSegmentation(
        params=parameters, rlayer=layer, vlayer_mask=None, map_canvas=canvas
    )
    with redirect_stdout(io.StringIO()):
        task.run()
    task._processing_result.gui_delegate()
