<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="openings-loose" tilewidth="192" tileheight="192" columns="6" tilecount="12" objectalignment="center">
 <image source="openings.png" width="1152" height="384" />
</tileset>
