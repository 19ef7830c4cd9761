"""Writes a PDF whose every page is one picture, holding the pixels of only one at a time."""

import io

from PIL import Image
from PIL.PdfParser import PdfDict, PdfName, PdfParser

_POINTS_AN_INCH = 72


class PdfWriter:
    """Pillow's `save_all` would hold every page decoded, and cannot ask for true size."""

    def __init__(self, title: str, dpi: int) -> None:
        self._file, self._dpi = io.BytesIO(), dpi
        self._pdf = pdf = PdfParser(f=self._file, mode="w+b")
        pdf.info["Title"] = title.encode(errors="replace").decode()
        pdf.start_writing()
        pdf.write_header()
        pdf.pages_ref = pdf.next_object_id(0)

    def add_page(self, size: tuple[int, int], rgb: bytes) -> None:
        pdf, jpeg = self._pdf, io.BytesIO()
        Image.frombytes("RGB", size, rgb).save(jpeg, "JPEG", quality=85)
        image = pdf.write_obj(
            None, stream=jpeg.getvalue(), Type=PdfName("XObject"), Subtype=PdfName("Image"),
            Width=size[0], Height=size[1], Filter=PdfName("DCTDecode"), BitsPerComponent=8,
            ColorSpace=PdfName("DeviceRGB"),
        )  # fmt: skip
        width, height = (side * _POINTS_AN_INCH / self._dpi for side in size)
        contents = pdf.write_obj(None, stream=b"q %f 0 0 %f 0 0 cm /image Do Q" % (width, height))
        resources = PdfDict(XObject=PdfDict(image=image))
        box = [0, 0, width, height]
        pdf.pages.append(pdf.write_page(None, Resources=resources, MediaBox=box, Contents=contents))

    def finish(self) -> bytes:
        pdf = self._pdf
        pdf.write_obj(pdf.pages_ref, Type=PdfName("Pages"), Count=len(pdf.pages), Kids=pdf.pages)
        unscaled = PdfDict(PrintScaling=PdfName("None"))
        pdf.root_ref = pdf.write_obj(
            None, Type=PdfName("Catalog"), Pages=pdf.pages_ref, ViewerPreferences=unscaled
        )
        pdf.write_xref_and_trailer()
        return self._file.getvalue()
