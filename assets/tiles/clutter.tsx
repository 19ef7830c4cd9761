<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="clutter" tilewidth="96" tileheight="96" columns="10" tilecount="60" objectalignment="center">
 <image source="clutter.png" width="960" height="576" />
</tileset>
